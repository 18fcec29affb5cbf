import { chromium, type Browser, type BrowserContext, type Page } from 'playwright-core';

/**
 * With the first two, each window loads two pages of Chromium's own, which cost more than most tests. Only the last
 * `--disable-features` counts, so the others repeat those of Playwright's that keep the browser quiet and its input prompt.
 */
// prettier-ignore
const DISABLED_FEATURES = [
  'WebUIOmniboxPopup', 'WebUIOmniboxAimPopup',
  'AimEnabled', 'AvoidUnnecessaryBeforeUnloadCheckSync', 'DestroyProfileOnBrowserClose', 'HttpsUpgrades', 'LensOverlay',
  'MediaRouter', 'NetworkTimeServiceQuerying', 'OptimizationHints', 'PaintHolding', 'PreconnectToSearch',
  'ThirdPartyStoragePartitioning',
];

/** For the RTS's page: WebGL on the processor, and no optimising of code that runs for only a few seconds. */
export const GAME_PAGE_FLAGS = ['--enable-unsafe-swiftshader', '--js-flags=--liftoff-only --no-turbofan'];

/** Gives pages an animation frame only so often. At sixty a second, a page that draws takes a whole processor. */
export async function drawSeldom(pages: Page | BrowserContext, periodMs: number): Promise<void> {
  await pages.addInitScript((waitMs) => {
    globalThis.requestAnimationFrame = (draw) => window.setTimeout(() => draw(performance.now()), waitMs);
    globalThis.cancelAnimationFrame = (frame) => clearTimeout(frame);
  }, periodMs);
}

/** Headless, in a fresh profile. It makes no requests of its own, and can resolve no host but 127.0.0.1. */
export function launchChromium(executablePath: string, args: readonly string[] = []): Promise<Browser> {
  return chromium.launch({
    executablePath,
    args: [
      '--disable-background-networking',
      '--disable-component-update',
      '--disable-domain-reliability',
      `--disable-features=${DISABLED_FEATURES.join()}`,
      '--disable-gpu-rasterization',
      '--disable-sync',
      '--disable-quic',
      '--metrics-recording-only',
      '--no-first-run',
      '--no-pings',
      '--no-proxy-server',
      '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1',
      ...args,
    ],
  });
}
