import type { ReactElement } from 'react';
import { Box } from './Box.tsx';
export function NodeBox(): ReactElement {
  return <Box title="Node">{null}</Box>;
}
