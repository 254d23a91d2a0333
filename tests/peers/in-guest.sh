#!/usr/bin/env bash
# Runs a command as root in an emulated computer, which has this one's files and no network.
# Usage: in-guest.sh KEPT COMMAND...
#
# The kernel, BusyBox and alsa-utils are those that scripts/peers has unpacked.
set -euo pipefail

system=$KEPT_PEERS/alsa kept=$1
shift
work=$(mktemp --directory)
trap 'rm -rf "$work"' EXIT

# The first file system holds what it takes to mount the rest.
mkdir -p "$work/first/bin"
cp "$system/bin/busybox" "$work/first/bin"
cp "$(dirname "$0")/guest-init.sh" "$work/first/init"
install --mode=755 "$kept" "$work/first/kept"
(
  cd "$system"/lib/modules/*
  modules=$work/first/lib/modules/${PWD##*/}
  mkdir -p "$modules"
  cp modules.dep "$modules"
  grep -E '/(virtio_pci|9pnet_virtio|9p|overlay)\.ko[.a-z]*:' modules.dep | tr -s ': ' '\n' |
    sort -u | xargs cp --parents --target-directory="$modules"
)
ln --symbolic "$system" "$work/first/system"
printf '%q ' env --chdir="$PWD" "PATH=$system/usr/bin:$PATH" KEPT_BIN=/run/kept \
  "KEPT_PEERS=$KEPT_PEERS" "$@" >"$work/first/command"
(cd "$work/first" && find . | bin/busybox cpio -o -H newc >../initrd 2>/dev/null)

# With -icount the guest's clock follows its instructions, so a busy host breaks no time limit.
# The serial ports are for the command's output, the kernel's, and the exit status.
nice qemu-system-x86_64 -accel tcg -icount shift=0 -cpu Nehalem -smp 1 -m 1536 \
  -nodefaults -nic none -display none -no-reboot \
  -kernel "$system"/boot/vmlinuz-* -initrd "$work/initrd" \
  -append 'console=ttyS1 quiet panic=-1 mitigations=off' \
  -virtfs local,path=/,mount_tag=host,security_model=none,readonly=on,multidevs=remap \
  -serial stdio -serial "file:$work/console" -serial "file:$work/status" </dev/null

status=$(tr -cd 0-9 <"$work/status")
if [[ $status != 0 ]]; then cat "$work/console" >&2; fi
exit "${status:-1}"
