<?xml version="1.0" encoding="UTF-8"?>
<article>
  <mainText>Tessa Varn opened her mouth again last night and out came the usual pack of ridiculous lies about the border. Wake up, people! This crooked socialist wants to tax you into the gutter and give the country away. The lapdog press will never tell you the truth about her.</mainText>
  <orientation>right</orientation>
  <paragraph><end>109</end><start>0</start></paragraph>
  <paragraph><end>267</end><start>110</start></paragraph>
  <portal>eagle-rising</portal>
</article>
