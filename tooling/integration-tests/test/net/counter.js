/** A simulation that is no Tercio world. `flaw` may disturb it in each tick. */
export function counterGame({ flaw = () => 0, joinAndLeave = false } = {}) {
  let state = { tick: 0, total: 1, present: [] };
  const simulation = {
    get tick() {
      return state.tick;
    },
    step(commands) {
      let { total, present } = state;
      for (const { sender, name, args } of commands) {
        if (name === 'Add') total = (31 * total + sender * Number(args.amount)) % 1_000_003;
        else present = name === 'Join' ? [...present, sender] : present.filter((player) => player !== sender);
      }
      state = { tick: state.tick + 1, total: total + flaw(state.tick), present };
      return commands.filter(({ name }) => name === 'Add').map(({ args }) => `added ${args.amount}`);
    },
    snapshot: () => state,
    restore: (saved) => void (state = saved),
    hash: () => JSON.stringify(state),
  };
  return {
    simulation,
    fingerprint: 'counter 1',
    tickrate: 60,
    joinAndLeave,
    events: (output) => output,
    encode: (saved) => new TextEncoder().encode(JSON.stringify(saved)),
    decode: (bytes) => JSON.parse(new TextDecoder().decode(bytes)),
  };
}
