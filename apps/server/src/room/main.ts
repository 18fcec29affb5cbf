import type { ToRoom } from './messages.js';
import { runRoom } from './run.js';

const room = runRoom((message, sent) => process.send!(message, () => sent?.()));
process.on('message', (message: ToRoom) => room.hear(message));
// The main process has died, and nothing more can be saved.
process.on('disconnect', () => process.exit());
// A terminal or a service manager signals every process. The main one stops this one, once it has saved.
for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => undefined);
process.on('uncaughtException', room.fail);
