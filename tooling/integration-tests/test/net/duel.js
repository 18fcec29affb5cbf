/* global RTCPeerConnection */
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import path from 'node:path';
import { drawSeldom, launchChromium } from '../support/index.js';

const SERVE = path.join(import.meta.dirname, '../../../../examples/net-duel/serve.js');

/** Pages then try no address but 127.0.0.1. */
function keepToLoopback() {
  const { addIceCandidate } = RTCPeerConnection.prototype;
  RTCPeerConnection.prototype.addIceCandidate = async function (init) {
    if (init.candidate.includes(' 127.0.0.1 ')) await addIceCandidate.call(this, init);
  };
}

/** Starts the built example as its README says, and a browser for it. */
export async function openDuel(chromium) {
  const server = spawn(process.execPath, [SERVE, '--port', '0'], { stdio: ['ignore', 'pipe', 'inherit'] });
  const failed = once(server, 'exit').then(() => Promise.reject(new Error('The example did not start. Build it.')));
  const [url] = /http:\S+/.exec(await Promise.race([once(server.stdout, 'data'), failed]));
  const browser = await launchChromium(chromium, ['--allow-loopback-in-peer-connection']);
  // Chromium offers its loopback address only to a page that may use a device.
  const context = await browser.newContext({ permissions: ['microphone'], viewport: { width: 1100, height: 720 } });
  context.setDefaultTimeout(90_000);
  await context.addInitScript(keepToLoopback);
  await drawSeldom(context, 50);
  return { url, context, close: () => (server.kill(), browser.close()) };
}
