export { located, parseValue, positionAt } from '@tercio/game-files';
