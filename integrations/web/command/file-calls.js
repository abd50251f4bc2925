// The program's system calls on files. A descriptor is the operating system's own, so each thread makes its own calls.
// Every path is relative to the current folder, because the program never passes another folder to the `*at` calls.

import fs from 'node:fs';

import { ERRNO, returningErrno } from './errno.js';
import { isTerminal, read, write } from './streams.js';

/** The flags of `open` in Emscripten's C library. */
const OPEN_FLAGS = { O_WRONLY: 1, O_RDWR: 2, O_CREAT: 64, O_EXCL: 128, O_TRUNC: 512, O_APPEND: 1024 };
const O_DIRECTORY = 65536;
const AT_SYMLINK_NOFOLLOW = 256;
const AT_REMOVEDIR = 512;
const STAT_BYTES = 96;
const DIRENT_BYTES = 280;

function putStatus(status, out) {
  out.fill(0);
  out.writeUInt32LE(Number(BigInt.asUintN(32, status.dev)), 0);
  out.writeUInt32LE(Number(status.mode), 4);
  out.writeBigInt64LE(status.size, 24);
  out.writeBigInt64LE(status.mtimeNs / 1_000_000_000n, 56);
  out.writeInt32LE(Number(status.mtimeNs % 1_000_000_000n), 64);
  out.writeBigUInt64LE(BigInt.asUintN(64, status.ino), 88);
}

function putEntry(entry, out) {
  const [unknown, folder, file] = [0, 4, 8];
  out.fill(0);
  out.writeUInt16LE(DIRENT_BYTES, 16);
  out[18] = entry.isFile() ? file : entry.isDirectory() ? folder : unknown;
  out.write(entry.name, 19, 255);
}

/** `paths` converts a path from the program's form to the operating system's, and back. */
export function fileCalls(heap, paths) {
  const pathAt = (pointer) => paths.toSystem(heap.string(pointer));
  /** The entries that are still to be read, for each open folder. */
  const listings = new Map();

  const status = (look) => (path, out) => {
    const found = look(pathAt(path), { bigint: true, throwIfNoEntry: false });
    return found ? putStatus(found, heap.bytes(out, STAT_BYTES)) : -ERRNO.ENOENT;
  };

  const linux = {
    __syscall_openat(_, path, flags) {
      const name = pathAt(path);
      const entries = flags & O_DIRECTORY ? fs.readdirSync(name, { withFileTypes: true }) : null;
      const systemFlags = Object.entries(OPEN_FLAGS).reduce((all, [flag, bit]) => all | (flags & bit ? fs.constants[flag] : 0), 0);
      const descriptor = fs.openSync(name, systemFlags);
      if (entries) listings.set(descriptor, entries);
      return descriptor;
    },
    __syscall_getdents64(descriptor, out, room) {
      const entries = listings.get(descriptor).splice(0, Math.floor(room / DIRENT_BYTES));
      entries.forEach((entry, i) => putEntry(entry, heap.bytes(out + i * DIRENT_BYTES, DIRENT_BYTES)));
      return entries.length * DIRENT_BYTES;
    },
    __syscall_stat64: status(fs.statSync),
    __syscall_lstat64: status(fs.lstatSync),
    __syscall_newfstatat: (_, path, out, flags) => status(flags & AT_SYMLINK_NOFOLLOW ? fs.lstatSync : fs.statSync)(path, out),
    __syscall_fstat64: (descriptor, out) => putStatus(fs.fstatSync(descriptor, { bigint: true }), heap.bytes(out, STAT_BYTES)),
    __syscall_getcwd(out, room) {
      const length = heap.putString(`${paths.toProgram(fs.realpathSync.native('.'))}\0`, out, room);
      return length <= room ? length : -ERRNO.ERANGE;
    },
    __syscall_readlinkat: (_, path, out, room) => Buffer.from(paths.toProgram(fs.readlinkSync(pathAt(path)))).copy(heap.bytes(out, room)),
    __syscall_mkdirat: (_, path) => fs.mkdirSync(pathAt(path)),
    __syscall_renameat: (_, from, __, to) => fs.renameSync(pathAt(from), pathAt(to)),
    __syscall_unlinkat: (_, path, flags) => (flags & AT_REMOVEDIR ? fs.rmdirSync : fs.unlinkSync)(pathAt(path)),
    __syscall_rmdir: (path) => fs.rmdirSync(pathAt(path)),
    __syscall_chmod: (path, mode) => fs.chmodSync(pathAt(path), mode),
    __syscall_fchmodat2: (_, path, mode) => fs.chmodSync(pathAt(path), mode),
    // The C library calls fcntl only to set close-on-exec, which Node has already done.
    __syscall_fcntl64: () => 0,
    // The C library asks each file for a terminal's size, to choose how to buffer the file.
    __syscall_ioctl: () => -ERRNO.ENOTTY,
    node_real_path: (path, out, room) => heap.putString(paths.toProgram(fs.realpathSync.native(pathAt(path))), out, room),
  };

  const wasi = {
    fd_read: (descriptor, list, count, out) => heap.putSize(read(descriptor, heap.buffers(list, count), null), out),
    fd_pread: (descriptor, list, count, at, out) => heap.putSize(read(descriptor, heap.buffers(list, count), Number(at)), out),
    fd_write: (descriptor, list, count, out) => heap.putSize(write(descriptor, heap.buffers(list, count)), out),
    // Node cannot seek. The program reads and writes each stream from its start to its end.
    fd_seek: () => ERRNO.ESPIPE,
    fd_close(descriptor) {
      listings.delete(descriptor);
      fs.closeSync(descriptor);
    },
    // isatty() calls this.
    fd_fdstat_get(descriptor, out) {
      const [unknown, characterDevice] = [0, 2];
      heap.bytes(out, 24).fill(0)[0] = isTerminal(descriptor) ? characterDevice : unknown;
    },
  };

  return { ...returningErrno(-1, linux), ...returningErrno(1, wasi) };
}
