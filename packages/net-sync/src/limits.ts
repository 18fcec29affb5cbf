/** Every limit that net-sync enforces. docs/networking.md explains them. */
export const NET_LIMITS = {
  /** Players in a peer session. */
  peers: 8,
  inputDelayTicks: 32,
  predictionTicks: 128,
  /** How long a command may name a row by its origin. Peers must agree on it, so it is part of the protocol. */
  originTicks: 256,
  /** One encoded command. */
  commandBytes: 1 << 20,
  commandArguments: 64,
  /** A player's commands that wait for a tick, and their bytes together. */
  waitingCommands: 256,
  waitingBytes: 2 << 20,
  /** What one player may put into ticks. The rest waits for later ticks. */
  commandsPerTick: 32,
  commandBytesPerSecond: 256 << 10,
  /** A first message, with its credentials and the arguments of `Join`. */
  helloBytes: 8 << 10,
  /** An encoded state on the wire. */
  snapshotBytes: 64 << 20,
  /** A sequencer's log, past which it asks for a snapshot. At twice this, commands wait until it has one. */
  logBytes: 8 << 20,
  /** What a command is counted for in a log, beside its own bytes. */
  entryOverheadBytes: 128,
  /** Patches that an authoritative server sends before it waits for one to be acknowledged. */
  patchesInFlight: 32,
  /** One player's rows at a relay, and what one of its ticks may send. */
  ownedBytes: 16 << 20,
  /** Effects that wait for a dropped owner, who loses the seat past this. One that is connected has four times as much. */
  effectBytes: 8 << 20,
  /** The boxes that make up what is near an owner. */
  interestBoxes: 16,
  /** Bytes that one end may leave unacknowledged before it is dropped. */
  backlogBytes: 96 << 20,
  /** What a link sends at most. It takes twice this from the other end before it calls that a flood. */
  packetsPerSecond: 2000,
  /** Connections that have no seat, as they have not said hello or are being told to go. */
  strangers: 256,
  /** Messages from one address that a transport holds until they are read. */
  inboxMessages: 2048,
  /** Bytes that a transport holds for one address until they are written. */
  outboxBytes: 1 << 20,
} as const;
