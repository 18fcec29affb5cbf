// The planner's own loops over columns. An address counts bytes. src/runtime/passes.ts declares what is exported here.
export { fillTable, findGroup, lookUp, shiftTags } from './groups';
export { areFinite, maskValues, roundTerms, storeNearest } from './columns';
export { has, rowOf } from './searches';
export { narrowPairs, sampleEntries, sampleRanges, sampleValues } from './samples';
