<?xml version="1.0" encoding="UTF-8"?>
<article>
  <mainText>Health officials in Ashmere reported a small decline in hospital waiting times for the third quarter, according to figures released on Monday. A spokeswoman attributed the change to new evening clinics. Independent researchers cautioned that one quarter of data is not enough to establish a trend.</mainText>
  <orientation>mainstream</orientation>
  <paragraph><end>142</end><start>0</start></paragraph>
  <paragraph><end>297</end><start>143</start></paragraph>
  <portal>abc</portal>
</article>
