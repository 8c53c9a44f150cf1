#!/usr/bin/env bash
# Runs a command on an empty node: fresh state folders, and kernel settings that the kubelet cannot change.
# usage: node.sh COMMAND...
set -euo pipefail
scratch=$RECORDER_LANE/node
rm -rf "$scratch"
mkdir -p "$scratch"/{lib,log,sysctl,manifests,hosts,cni,plugins}
mount --bind "$scratch/lib" /var/lib
mount --bind "$scratch/log" /var/log
mount -t tmpfs run /run
mount --make-rshared /
for setting in vm/overcommit_memory=1 vm/panic_on_oom=0 kernel/panic=10 kernel/panic_on_oops=1 \
  kernel/keys/root_maxkeys=1000000 kernel/keys/root_maxbytes=25000000; do
  copy=$scratch/sysctl/$(basename "${setting%=*}")
  echo "${setting#*=}" >"$copy"
  mount --bind "$copy" "/proc/sys/${setting%=*}"
done
status=0
RECORDER_SCRATCH=$scratch "$@" || status=$?
[[ -z ${RECORDER_LOGS:-} ]] || cp "$scratch"/*.log "$RECORDER_LANE"/*.log "$RECORDER_LOGS"
exit $status
