"""What `reproduce cloaking` is told as."""
