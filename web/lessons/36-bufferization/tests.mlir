// @test The first note and the last change places
// @hint Both notes must be read from the tensor as it was.
// @run swap(dense<[60, 62, 64, 67]>)
// @gives dense<[67, 62, 64, 60]>

// @test Nothing is allocated or copied
// @hint `%m` must not be read after an op has written into it.
// @lacks memref.alloc
// @lacks memref.copy

// @test It works for other notes too
// @run swap(dense<[1, 2, 3, 4]>)
// @gives dense<[4, 2, 3, 1]>
