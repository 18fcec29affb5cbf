// What the benchmark uses of PathFinding.js, which ships no types.
declare module 'pathfinding' {
  interface Grid {
    clone(): Grid;
  }
  type Finder = new (options: { diagonalMovement: number; heuristic: unknown }) => {
    findPath(x1: number, y1: number, x2: number, y2: number, grid: Grid): number[][];
  };
  const PF: {
    Grid: new (blocked: number[][]) => Grid;
    AStarFinder: Finder;
    JumpPointFinder: Finder;
    DiagonalMovement: { OnlyWhenNoObstacles: number };
    Heuristic: { octile: unknown };
    Util: { pathLength(path: number[][]): number };
  };
  export default PF;
}
