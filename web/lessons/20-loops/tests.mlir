// @test No beats can be filled in one way
// @hint Without a round, the results are the start values. Which of them do you return?
// @run rhythms(0)
// @gives 1

// @test Four beats have 5 rhythms
// @hint Each round must hand on two different values: this count, and the sum.
// @run rhythms(4)
// @gives 5

// @test Twenty beats have 10,946, by one loop
// @run rhythms(20)
// @gives 10946
// @count 1 scf.for
