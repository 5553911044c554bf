export * from '@sluicegate/core';
export * from '@sluicegate/memory';
