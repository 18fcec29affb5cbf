import { tercioConfig } from '@tercio/eslint-config';

export default tercioConfig(import.meta.dirname);
