export { limitMcp } from './mcp/fetch.js';
export { limitMcpNode } from './mcp/node.js';
export { FREE_METHODS, type McpMessage, type McpOptions } from './mcp/screen.js';
