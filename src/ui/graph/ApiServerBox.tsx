import type { ReactElement } from 'react';
import { podColumns } from '../../kubernetes/columns.ts';
import { displayName, isDeleting, isMirrorPod } from '../../kubernetes/pods.ts';
import { useFilter, useMoment, useSelectedName } from '../state/hooks.ts';
import { select } from '../state/store.ts';
import { ShortName } from '../widgets/ShortName.tsx';
import { useVirtual } from '../widgets/use-virtual.ts';
import { Box, tabIndexFor } from './Box.tsx';
import { ROW } from './sizes.ts';

export function ApiServerBox(): ReactElement {
  const { apiPods, apiReachable, history } = useMoment();
  const selected = useSelectedName();
  const passes = useFilter();
  const listed = apiPods.filter(({ metadata }) => passes(displayName(metadata)));
  const { ref, shown, spacers } = useVirtual(
    listed,
    ROW,
    listed.findIndex(({ metadata }) => displayName(metadata) === selected),
  );
  const subtitle = apiPods.length > 5 ? `${apiPods.length} pods` : 'what kubectl shows';
  return (
    <Box
      title="API server"
      truth="reported"
      subtitle={apiReachable ? subtitle : 'cut off from the kubelet'}
      inTrouble={!apiReachable}
    >
      <div ref={ref} className="rows" tabIndex={tabIndexFor(listed.length)}>
        <table className="kubectl">
          <thead>
            <tr>
              <th>NAME</th>
              <th>READY</th>
              <th>STATUS</th>
              <th colSpan={2}>RESTARTS</th>
            </tr>
          </thead>
          <tbody className="spaced" style={spacers}>
            {shown.map((pod) => {
              const name = displayName(pod.metadata);
              const { ready, status, restarts } = podColumns(pod, history.run.traits);
              const aside = isDeleting(pod) ? 'deleting' : isMirrorPod(pod) ? 'mirror' : undefined;
              return (
                <tr
                  key={name}
                  className={name === selected ? 'selected' : undefined}
                  onClick={() => select({ name })}
                >
                  <td>
                    <ShortName name={name} room={19} />
                  </td>
                  <td>{ready}</td>
                  <td data-explain={`kubectl ${status}`}>{status}</td>
                  <td>{restarts}</td>
                  <td className="aside" data-explain={aside}>
                    {aside}
                  </td>
                </tr>
              );
            })}
          </tbody>
        </table>
        {listed.length === 0 && <p className="kubectl muted">No resources found</p>}
      </div>
    </Box>
  );
}
