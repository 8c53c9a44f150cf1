// The compiler leaves the output of deleted sources behind, and that would be packed.
import { rmSync } from 'node:fs';

rmSync('dist', { recursive: true, force: true });
