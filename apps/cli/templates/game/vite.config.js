import * as compiler from '@tercio/sgl-lang';
import { tercio } from '@tercio/vite-plugin';

export default { plugins: [tercio({ compiler })] };
