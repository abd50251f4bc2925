// Converts Node's errors to the C library's error numbers, which are WASI's on every system.

export const ERRNO = {
  EACCES: 2, EAGAIN: 6, EBADF: 8, EBUSY: 10, EDQUOT: 19, EEXIST: 20, EFBIG: 22, EINTR: 27, EINVAL: 28, EIO: 29, EISDIR: 31,
  ELOOP: 32, EMFILE: 33, ENAMETOOLONG: 37, ENFILE: 41, ENODEV: 43, ENOENT: 44, ENOMEM: 48, ENOSPC: 51, ENOSYS: 52,
  ENOTDIR: 54, ENOTEMPTY: 55, ENOTTY: 59, ENXIO: 60, EPERM: 63, EPIPE: 64, ERANGE: 68, EROFS: 69, ESPIPE: 70, ETXTBSY: 74,
  EXDEV: 75, ENOTSUP: 138,
};

/**
 * Wraps each function so that it returns 0 in place of nothing, and `sign` times the error's number in place of
 * throwing. Linux's calls return negative numbers, and WASI's return positive ones.
 */
export function returningErrno(sign, functions) {
  const wrap = (call) => (...given) => {
    try {
      return call(...given) ?? 0;
    } catch (error) {
      if (!error.syscall) throw error;
      return sign * (ERRNO[error.code] ?? ERRNO.EIO);
    }
  };
  return Object.fromEntries(Object.entries(functions).map(([name, call]) => [name, wrap(call)]));
}
