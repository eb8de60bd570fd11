"""What knows nothing of comments: kernels, arrays, threads, atomic files and progress."""
