<?xml version="1.0" encoding="UTF-8"?>
<article>
  <mainText>PORT SALLOW — The assembly approved a revised budget on Wednesday by 41 votes to 36, after two days of debate over ferry subsidies. The finance office expects spending to rise by two percent next year. Opposition members said they would propose amendments when the bill reaches the upper chamber in March.</mainText>
  <orientation>mainstream</orientation>
  <paragraph><end>131</end><start>0</start></paragraph>
  <paragraph><end>305</end><start>132</start></paragraph>
  <portal>politico</portal>
</article>
