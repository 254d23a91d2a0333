import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import globals from 'globals';
import typescript from 'typescript-eslint';

export default defineConfig(
  { ignores: ['build/'] },
  js.configs.recommended,
  { files: ['**/*.mjs'], languageOptions: { globals: globals.node } },
  // Browser tests hand functions to the page, which run with its globals.
  { files: ['tests/browser/**', 'web/**/*.js'], languageOptions: { globals: globals.browser } },
  { files: ['web/**/*.{ts,tsx}'], extends: [typescript.configs.strict] },
);
