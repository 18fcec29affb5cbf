import { openClient } from './client/index.js';

const client = openClient();
// For the browser's console, and for tests.
Object.assign(window, { tercio: { client } });

function frame(): void {
  client.update();
  requestAnimationFrame(frame);
}
frame();
await client.start();
