#!/bin/busybox sh
# shellcheck shell=dash
# The first process of the computer that in-guest.sh emulates.
set -e
/bin/busybox --install -s /bin
export PATH=/bin

mkdir -p /proc /host /changes /new
mount -t proc proc /proc
# A module is loaded only when a test asks for it.
echo >/proc/sys/kernel/modprobe
modprobe -a virtio_pci 9pnet_virtio 9p overlay

# The host's files are read-only. What is written over them stays in memory.
mount -t 9p -o ro,trans=virtio,cache=loose,msize=512000 host /host
mount -t tmpfs tmpfs /changes
mkdir /changes/upper /changes/work
mount -t overlay -o lowerdir=/host,upperdir=/changes/upper,workdir=/changes/work overlay /new
mount -t proc proc /new/proc
mount -t sysfs sysfs /new/sys
mount -t devtmpfs devtmpfs /new/dev
mount -t tmpfs tmpfs /new/run
cp /kept /bin/busybox /new/run
ip link set lo up

system=$(readlink /system)
status=0
# shellcheck disable=SC2016  # the inner shell expands it
chroot /new /bin/sh -c 'mkdir -p /lib/modules && /run/busybox mount --bind "$0" /lib/modules' \
  "$system/lib/modules"
stty -F /new/dev/ttyS0 -onlcr
# Through a pipe, as Node would redraw its report on a terminal.
{
  PATH=/usr/bin:/bin TMPDIR=/run chroot /new /bin/bash -c "$(cat /command)" 2>&1 || status=$?
  echo "$status" >/new/dev/ttyS2
} | cat >/new/dev/ttyS0
reboot -f
