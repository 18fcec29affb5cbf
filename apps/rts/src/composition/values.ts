export { parseValue, positionAt } from '@tercio/game-files';
