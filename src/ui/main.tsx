import '@fontsource-variable/inter/index.css';
import '@fontsource-variable/jetbrains-mono/index.css';
import './theme.css';
import './widgets/widgets.css';
import { StrictMode } from 'react';
import { createRoot } from 'react-dom/client';
import { App } from './App.tsx';
import { acceptDropsAndPastes } from './paste/pasting.ts';
import { followAddressBar } from './state/address-bar.ts';
import { startPlayback } from './state/playback.ts';
import { Boundary } from './widgets/Boundary.tsx';
import { engine } from './worker/client.ts';

// The worker loads while the first story does.
engine.start();
followAddressBar();
startPlayback();
acceptDropsAndPastes();

createRoot(document.getElementById('root') ?? document.body).render(
  <StrictMode>
    <Boundary name="Podscope">
      <App />
    </Boundary>
  </StrictMode>,
);
