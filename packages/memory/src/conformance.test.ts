import { testStore } from '@sluicegate/conformance';
import { test } from 'vitest';
import { memoryStore } from './index.js';

testStore(test, memoryStore, { runs: 2000 });
