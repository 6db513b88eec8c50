[M2] (hashlife)
#R Drift
#G 7
#C hashlife-checkpoint 1 from=1faf80f0a6d490d62740977bfb937d11@0 holds=0cd640d3777f68c70a3b0792b0f36bf6@7 table=2262953364440628278
#C hashlife-rule @RULE Drift
#C hashlife-rule @TABLE
#C hashlife-rule n_states:3
#C hashlife-rule neighborhood:vonNeumann
#C hashlife-rule symmetries:none
#C hashlife-rule var a={0,1,2}
#C hashlife-rule var b={0,1,2}
#C hashlife-rule var c={0,1,2}
#C hashlife-rule var d={0,1,2}
#C hashlife-rule var w={0,1,2}
#C hashlife-rule a,b,c,d,w,w
1 0 0 0 1
2 0 0 0 1
3 0 0 0 2
1 0 0 2 0
2 0 0 4 0
3 0 0 5 0
4 0 0 3 6
5 0 7 0 0
