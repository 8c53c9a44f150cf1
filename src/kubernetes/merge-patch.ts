import { isRecord } from './equal.ts';

/** Lists of objects that merge by a key. Any other list is replaced whole. */
const MERGE_KEYS = new Map([
  ['containers', 'name'],
  ['initContainers', 'name'],
  ['volumes', 'name'],
  ['env', 'name'],
  ['imagePullSecrets', 'name'],
  ['volumeMounts', 'mountPath'],
  ['ports', 'containerPort'],
  ['conditions', 'type'],
]);

function mergeList(target: readonly unknown[], patch: readonly unknown[], field: string): unknown[] {
  if (field === 'finalizers') return [...new Set([...target, ...patch])];
  const key = MERGE_KEYS.get(field);
  if (key === undefined) return [...patch];
  const merged = [...target];
  for (const item of patch) {
    const index = merged.findIndex((old) => isRecord(old) && isRecord(item) && old[key] === item[key]);
    const isRemoval = isRecord(item) && item.$patch === 'delete';
    if (index >= 0) merged.splice(index, 1, ...(isRemoval ? [] : [strategicMerge(merged[index], item)]));
    else if (!isRemoval) merged.push(item);
  }
  return merged;
}

/** Applies a strategic merge patch, as `kubectl patch` does for a pod. `null` removes a field. */
export function strategicMerge(target: unknown, patch: unknown, field = ''): unknown {
  if (Array.isArray(patch)) return mergeList(Array.isArray(target) ? target : [], patch, field);
  if (!isRecord(patch)) return patch;
  const merged = new Map(isRecord(target) ? Object.entries(target) : []);
  for (const [key, value] of Object.entries(patch)) {
    const listName = /^\$deleteFromPrimitiveList\/(.+)/.exec(key)?.[1];
    if (listName !== undefined) {
      const list = merged.get(listName);
      if (Array.isArray(list) && Array.isArray(value))
        merged.set(
          listName,
          list.filter((item) => !value.includes(item)),
        );
    } else if (value === null) merged.delete(key);
    else merged.set(key, strategicMerge(merged.get(key), value, key));
  }
  return Object.fromEntries(merged);
}
