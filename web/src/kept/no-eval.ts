// The MCP client's schema library would try eval, which the content security policy forbids.
import { config } from 'zod/v4/core';

config({ jitless: true });
