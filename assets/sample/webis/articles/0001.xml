<?xml version="1.0" encoding="UTF-8"?>
<article>
  <mainText>Minister Orlo just showed everyone what a heartless fraud he is, and you will not believe how low he sank this time. While nurses queue at food banks, this shameless bully hands millions to his rich pals and laughs about it. Share this before his cronies bury the story!</mainText>
  <orientation>left</orientation>
  <paragraph><end>116</end><start>0</start></paragraph>
  <paragraph><end>270</end><start>117</start></paragraph>
  <portal>addicting-info</portal>
</article>
