^XA
^CI28
^FO24,16^A0N,44,44^FD{outcome} {fault}^FS
^FO24,68^BY2^BCN,60,Y,N,N^FD{serial}^FS
^FO24,162^A0N,22,22^FD{product} {lot} {date}^FS
^XZ
