import type { ReactElement } from 'react';
import { podColumns } from '../../kubernetes/columns.ts';
import { displayName, isDeleting, isMirrorPod } from '../../kubernetes/pods.ts';
import { useMoment, useSelectedName } from '../state/hooks.ts';
import { select } from '../state/store.ts';
import { Box } from './Box.tsx';

export function ApiServerBox(): ReactElement {
  const { apiPods, apiReachable, history } = useMoment();
  const selected = useSelectedName();
  return (
    <Box
      title="API server"
      truth="reported"
      subtitle={apiReachable ? 'what kubectl shows' : 'cut off from the kubelet'}
      about="Stores each pod's spec, and the last status that the kubelet got through."
      inTrouble={!apiReachable}
    >
      <div className="rows">
        <table className="kubectl">
          <thead>
            <tr>
              <th>NAME</th>
              <th>READY</th>
              <th>STATUS</th>
              <th colSpan={2}>RESTARTS</th>
            </tr>
          </thead>
          <tbody>
            {apiPods.map((pod) => {
              const name = displayName(pod.metadata);
              const { ready, status, restarts } = podColumns(pod, history.run.traits);
              return (
                <tr
                  key={name}
                  className={name === selected ? 'selected' : undefined}
                  onClick={() => select({ name })}
                >
                  <td title={name}>{name}</td>
                  <td>{ready}</td>
                  <td title={status}>{status}</td>
                  <td>{restarts}</td>
                  <td className="aside">{isDeleting(pod) ? 'deleting' : isMirrorPod(pod) && 'mirror'}</td>
                </tr>
              );
            })}
          </tbody>
        </table>
        {apiPods.length === 0 && <p className="kubectl muted">No resources found</p>}
      </div>
    </Box>
  );
}
