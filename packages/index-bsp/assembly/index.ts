export { fitBlocks, fitLevel } from './blocks';
export { countCandidates, countRuns, siftVisits } from './visits';
