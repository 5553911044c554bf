export type { McpMessage } from './mcp/body.js';
export { limitMcp } from './mcp/fetch.js';
export { FREE_METHODS, type McpOptions } from './mcp/guard.js';
export { limitMcpNode } from './mcp/node.js';
