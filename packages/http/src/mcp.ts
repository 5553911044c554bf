export { limitMcp } from './mcp/fetch.js';
export { FREE_METHODS, type McpMessage, type McpOptions } from './mcp/guard.js';
export { limitMcpNode } from './mcp/node.js';
