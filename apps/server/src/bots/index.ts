export type { BotView, Turn } from './bot.js';
export { startBots, type BotOptions, type Bots, type BotStats } from './crowd.js';
export { randomTurn } from './random-turn.js';
