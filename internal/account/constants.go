package account

var harmlessWeights = Features{-7, -0.5, 0, 0, 0, 6, 0, 0, -3}
