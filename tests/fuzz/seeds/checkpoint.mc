[M2]
#R Aged
#C hashlife-rule @RULE Aged
#C hashlife-rule @TABLE
#C hashlife-rule n_states:3
#C hashlife-rule neighborhood:vonNeumann
#C hashlife-rule symmetries:none
#C hashlife-rule 1,0,0,
#C hashlife-rule+ 0,0,2
1 0 0 0 1
