// By path, since npm cannot install a root that has a `workspace:` range, as it must for a git URL.
import { tercioConfig } from './tooling/eslint-config/index.js';

export default tercioConfig(import.meta.dirname);
