<?xml version="1.0" encoding="UTF-8"?>
<article>
  <mainText>The loony radicals running Brindle are at it again, folks, and now they are coming for your fishing boats. These sneering elitists hate hard work, hate our flag and hate you. Real patriots have had enough of their insane schemes, and on election day we will throw every last one out.</mainText>
  <orientation>right</orientation>
  <paragraph><end>106</end><start>0</start></paragraph>
  <paragraph><end>283</end><start>107</start></paragraph>
  <portal>right-wing-news</portal>
</article>
