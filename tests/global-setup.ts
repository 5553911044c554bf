export { findAllPrograms as setup } from '../servers/src/index.js';
