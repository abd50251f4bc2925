// Tells Emscripten's linker which functions come from integrations/web/command/imports.js. They take
// the place of Emscripten's file system, which would send every call to the main thread.

/* global addToLibrary */

const names = `
  __syscall_chmod __syscall_fchmodat2 __syscall_fcntl64 __syscall_fstat64 __syscall_getcwd __syscall_getdents64
  __syscall_ioctl __syscall_lstat64 __syscall_mkdirat __syscall_newfstatat __syscall_openat __syscall_readlinkat
  __syscall_renameat __syscall_rmdir __syscall_stat64 __syscall_unlinkat
  fd_close fd_fdstat_get fd_pread fd_read fd_seek fd_write random_get emscripten_num_logical_cores
  node_from_windows node_platform node_real_path node_to_windows node_variable`;

addToLibrary({
  $nodeImports: '=require("isoglyph:imports").createImports(() => wasmMemory)',
  // Emscripten's code then finds this class, and not Node's.
  $Worker: '=require("isoglyph:imports").Thread',
});
for (const name of names.trim().split(/\s+/)) {
  addToLibrary({
    [name]: `=nodeImports.${name}`, [`${name}__deps`]: ['$nodeImports', '$Worker'], [`${name}__proxy`]: 'none', [`${name}__postset`]: '',
  });
}
