<?xml version="1.0" encoding="UTF-8"?>
<article>
  <mainText>A court in Veldania has postponed a hearing on the disputed harbour lease until April, lawyers for both parties confirmed on Thursday. The judge asked for further documents about how the site was valued. The company declined to comment, and the council said services would continue as scheduled.</mainText>
  <orientation>mainstream</orientation>
  <paragraph><end>134</end><start>0</start></paragraph>
  <paragraph><end>295</end><start>135</start></paragraph>
  <portal>cnn</portal>
</article>
