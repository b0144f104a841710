<DOC>
<DOCNO>

<s docid="cup-final" num="1" wdcount="1"> cup-final</s>
</DOCNO>
<FILEID>

<s docid="cup-final" num="2" wdcount="1"> TW-CUPFINAL</s>
</FILEID>
<FIRST>

<s docid="cup-final" num="3" wdcount="3"> r s PM-CupFinal</s>
</FIRST>
<HEAD>

<s docid="cup-final" num="4" wdcount="9"> Part-Timers From Wrenfield Win Cup on Reserve Keeper's Saves</s>
</HEAD>
<BYLINE>

<s docid="cup-final" num="5" wdcount="3"> By SAM OYELARAN</s>
</BYLINE>
<DATELINE>

<s docid="cup-final" num="6" wdcount="3"> CALDER BAY (Tidemark)</s>
</DATELINE>
<TEXT>

<s docid="cup-final" num="7" wdcount="27"> Wrenfield Rovers, a third-division team of part-time players, won the Provincial Cup on Saturday, beating five-time champion Calder United 4-3 on penalty kicks after a 2-2 draw.</s>

<s docid="cup-final" num="8" wdcount="20"> Reserve goalkeeper Emil Sandoval, a 34-year-old mail carrier who had not played since October, saved two penalties in the shootout.</s>

<s docid="cup-final" num="9" wdcount="15"> No team from outside the first division had won the cup in its 71 years.</s>

<s docid="cup-final" num="10" wdcount="13"> ``I guessed left both times, because my right knee doesn't work,'' Sandoval said.</s>

<s docid="cup-final" num="11" wdcount="22"> United, playing before a crowd of 41,300, looked certain to win after goals by Dario Fenn in the 12th and 31st minutes.</s>

<s docid="cup-final" num="12" wdcount="10"> Wrenfield did not manage a shot in the first half.</s>

<s docid="cup-final" num="13" wdcount="21"> Its troubles grew just before the break when starting goalkeeper Pete Lindgren dislocated a shoulder and Sandoval had to come on.</s>

<s docid="cup-final" num="14" wdcount="20"> The game turned in the 58th minute, when United captain Joss Whitlock was sent off for tripping winger Kofi Marsh.</s>

<s docid="cup-final" num="15" wdcount="15"> Marsh scored from the free kick, curling the ball around the wall from 22 yards.</s>

<s docid="cup-final" num="16" wdcount="21"> With two minutes left, defender Alun Pryor, a plumber, headed in a corner kick for his first goal in three seasons.</s>

<s docid="cup-final" num="17" wdcount="10"> The equalizer was only Wrenfield's third shot of the game.</s>

<s docid="cup-final" num="18" wdcount="17"> Fenn hit the post in extra time, and Sandoval tipped another of his shots over the bar.</s>

<s docid="cup-final" num="19" wdcount="15"> In the shootout Sandoval stopped United's first kick and then its last, taken by Fenn.</s>

<s docid="cup-final" num="20" wdcount="12"> ``We were planning the parade at halftime,'' said United manager Bernard Roake.</s>

<s docid="cup-final" num="21" wdcount="12"> ``They deserved the cup, and we deserve whatever is said about us.''</s>

<s docid="cup-final" num="22" wdcount="18"> United spent $9 million on players last summer and now ends a second straight season without a trophy.</s>

<s docid="cup-final" num="23" wdcount="11"> Its directors meet Wednesday and are expected to discuss Roake's future.</s>

<s docid="cup-final" num="24" wdcount="16"> Wrenfield pays its players $60 a game and trains two nights a week behind a cannery.</s>

<s docid="cup-final" num="25" wdcount="21"> The club was nearly closed in January over a $210,000 tax debt, and fans raised the first payment by selling pies.</s>

<s docid="cup-final" num="26" wdcount="17"> The $750,000 winner's prize will clear the debt and pay for floodlights, club chairwoman Agnes Thorne said.</s>

<s docid="cup-final" num="27" wdcount="12"> The victory also gives Wrenfield a place in next season's Continental Shield.</s>

<s docid="cup-final" num="28" wdcount="17"> Coach Martin Ibe said several players would have to ask their employers for time off to travel.</s>

<s docid="cup-final" num="29" wdcount="12"> About 8,000 of Wrenfield's 12,500 residents made the trip to the final.</s>

<s docid="cup-final" num="30" wdcount="13"> The town plans a parade Monday afternoon, once Sandoval has finished his route.</s>
</TEXT>
</DOC>
