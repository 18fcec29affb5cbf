import type { WorldPlugin } from '@tercio/core';
import { bsp } from '@tercio/index-bsp';
import { potentialField } from '@tercio/index-potential-field';
import { navigation } from '@tercio/navigation';

/** What every script may call, as under the command line. */
export const FUNCTIONS: readonly WorldPlugin[] = [...bsp(), ...navigation, potentialField()];
