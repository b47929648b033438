import sumgolf
