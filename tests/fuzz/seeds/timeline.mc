[M2]
#R LifeHistory
#FRAMES 1 10 2^1
1 1 0 2 3
2 1 0 0 1
3 2 2 0 0
4 3 0 0 3
5 4 0 4 0
#FRAME 0 5
