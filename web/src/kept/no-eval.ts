// The MCP client's schema library tries eval unless told not to, which the content security policy forbids.
import { config } from 'zod/v4/core';

config({ jitless: true });
