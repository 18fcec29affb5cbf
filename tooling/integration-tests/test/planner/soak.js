// `npm run soak`: the planner's property test, on the built packages, for as many seeds as there is time for.
import { chosenSeeds, Property } from './property.js';

const PROGRESS_SEEDS = 100;
const MAX_FAILURES = 10;

const property = new Property(Number(process.env.TERCIO_SHRINK_MS ?? 20_000));
let [checked, failures] = [0, 0];
for (const seed of chosenSeeds(2000)) {
  const report =
    (await property.check(seed)) ??
    (await property.check(seed, { isDesigner: true })) ??
    (await property.checkSums(seed));
  if (report) console.log(`${report}\n`);
  if (++checked % PROGRESS_SEEDS === 0) console.error(`Checked up to seed ${seed}.`);
  if (report && ++failures === MAX_FAILURES) break;
}
property.executors.close();
for (const message of property.refused) console.error(message);
console.log(`${checked} seeds: ${failures} failed, and ${property.refused.length} did not compile.`);
process.exitCode = failures > 0 ? 1 : 0;
