<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" tiledversion="1.8.2" name="ruins" tilewidth="64" tileheight="64" tilecount="240" columns="20">
 <image source="ruins.png" width="1280" height="768"/>
 <tile id="0">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="0,64 64,0 64,64"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="1">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="0,0 64,64 0,64"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="2">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="0,64 64,32 64,64"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="3">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="0,32 64,0 64,64 0,64"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="4">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="0,0 64,32 64,64 0,64"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="5">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="0,32 64,64 0,64"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="6">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="0,64 16,63 32,60 48,55 64,48 64,64"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="7">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="0,48 16,39 32,28 48,15 64,0 64,64 0,64"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="8">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="0,0 16,15 32,28 48,39 64,48 64,64 0,64"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="9">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="0,48 16,55 32,60 48,63 64,64 0,64"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="10">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="0,64 16,49 32,36 48,25 64,16 64,64"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="11">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="0,16 16,9 32,4 48,1 64,0 64,64 0,64"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="12">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="0,0 16,1 32,4 48,9 64,16 64,64 0,64"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="13">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="0,16 16,25 32,36 48,49 64,64 0,64"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="14">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="0,64 16,62.741 32,59.259 48,54 64,47.407 64,64"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="15">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="0,47.407 16,39.926 32,32 48,24.074 64,16.593 64,64 0,64"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="16">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="0,16.593 16,10 32,4.741 48,1.259 64,0 64,64 0,64"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="17">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="0,0 16,1.259 32,4.741 48,10 64,16.593 64,64 0,64"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="18">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="0,16.593 16,24.074 32,32 48,39.926 64,47.407 64,64 0,64"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="19">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="0,47.407 16,54 32,59.259 48,62.741 64,64 0,64"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="20">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="64" height="64"/>
  </objectgroup>
 </tile>
 <tile id="21">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="64" height="64"/>
  </objectgroup>
 </tile>
 <tile id="22">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="64" height="64"/>
  </objectgroup>
 </tile>
 <tile id="23">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="64" height="64"/>
  </objectgroup>
 </tile>
 <tile id="24">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="64" height="64"/>
  </objectgroup>
 </tile>
 <tile id="25">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="64" height="64"/>
  </objectgroup>
 </tile>
 <tile id="26">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="64" height="64"/>
  </objectgroup>
 </tile>
 <tile id="27">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="64" height="64"/>
  </objectgroup>
 </tile>
 <tile id="28">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="64" height="64"/>
  </objectgroup>
 </tile>
 <tile id="29">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="64" height="64"/>
  </objectgroup>
 </tile>
 <tile id="30">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="64" height="64"/>
  </objectgroup>
 </tile>
 <tile id="31">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="64" height="64"/>
  </objectgroup>
 </tile>
 <tile id="32">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="64" height="64"/>
  </objectgroup>
 </tile>
 <tile id="33">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="64" height="64"/>
  </objectgroup>
 </tile>
 <tile id="34">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="64" height="64"/>
  </objectgroup>
 </tile>
 <tile id="35">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="64" height="64"/>
  </objectgroup>
 </tile>
 <tile id="36">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="64" height="64"/>
  </objectgroup>
 </tile>
 <tile id="37">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="64" height="64"/>
  </objectgroup>
 </tile>
 <tile id="38">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="64" height="64"/>
  </objectgroup>
 </tile>
 <tile id="39">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="64" height="64"/>
  </objectgroup>
 </tile>
 <tile id="40">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="64" height="64"/>
  </objectgroup>
 </tile>
 <tile id="41">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="64" height="64"/>
  </objectgroup>
 </tile>
 <tile id="42">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="64" height="64"/>
  </objectgroup>
 </tile>
 <tile id="43">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="64" height="64"/>
  </objectgroup>
 </tile>
 <tile id="44">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="64" height="64"/>
  </objectgroup>
 </tile>
 <tile id="45">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="64" height="64"/>
  </objectgroup>
 </tile>
 <tile id="46">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="64" height="64"/>
  </objectgroup>
 </tile>
 <tile id="47">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="64" height="64"/>
  </objectgroup>
 </tile>
 <tile id="48">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="64" height="64"/>
  </objectgroup>
 </tile>
 <tile id="49">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="64" height="64"/>
  </objectgroup>
 </tile>
 <tile id="50">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="64" height="64"/>
  </objectgroup>
 </tile>
 <tile id="51">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="64" height="64"/>
  </objectgroup>
 </tile>
 <tile id="52">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="64" height="64"/>
  </objectgroup>
 </tile>
 <tile id="53">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="64" height="64"/>
  </objectgroup>
 </tile>
 <tile id="54">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="64" height="64"/>
  </objectgroup>
 </tile>
 <tile id="55">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="64" height="64"/>
  </objectgroup>
 </tile>
 <tile id="56">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="64" height="64"/>
  </objectgroup>
 </tile>
 <tile id="57">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="64" height="64"/>
  </objectgroup>
 </tile>
 <tile id="58">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="64" height="64"/>
  </objectgroup>
 </tile>
 <tile id="59">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="64" height="64"/>
  </objectgroup>
 </tile>
 <tile id="60">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="0,0 64,64 64,0"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="61">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="0,64 64,0 0,0"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="62">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="0,0 64,32 64,0"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="63">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="0,32 64,64 64,0 0,0"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="64">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="0,64 64,32 64,0 0,0"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="65">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="0,32 64,0 0,0"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="66">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="0,0 16,1 32,4 48,9 64,16 64,0"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="67">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="0,16 16,25 32,36 48,49 64,64 64,0 0,0"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="68">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="0,64 16,49 32,36 48,25 64,16 64,0 0,0"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="69">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="0,16 16,9 32,4 48,1 64,0 0,0"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="70">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="0,0 16,15 32,28 48,39 64,48 64,0"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="71">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="0,48 16,55 32,60 48,63 64,64 64,0 0,0"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="72">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="0,64 16,63 32,60 48,55 64,48 64,0 0,0"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="73">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="0,48 16,39 32,28 48,15 64,0 0,0"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="74">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="0,0 16,1.259 32,4.741 48,10 64,16.593 64,0"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="75">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="0,16.593 16,24.074 32,32 48,39.926 64,47.407 64,0 0,0"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="76">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="0,47.407 16,54 32,59.259 48,62.741 64,64 64,0 0,0"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="77">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="0,64 16,62.741 32,59.259 48,54 64,47.407 64,0 0,0"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="78">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="0,47.407 16,39.926 32,32 48,24.074 64,16.593 64,0 0,0"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="79">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="0,16.593 16,10 32,4.741 48,1.259 64,0 0,0"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="80">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="64" height="64"/>
  </objectgroup>
 </tile>
 <tile id="81">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="64" height="64"/>
  </objectgroup>
 </tile>
 <tile id="82">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="64" height="64"/>
  </objectgroup>
 </tile>
 <tile id="83">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="64" height="64"/>
  </objectgroup>
 </tile>
 <tile id="84">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="64" height="64"/>
  </objectgroup>
 </tile>
 <tile id="85">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="64" height="64"/>
  </objectgroup>
 </tile>
 <tile id="87">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="64" height="64"/>
  </objectgroup>
 </tile>
 <tile id="88">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="64" height="64"/>
  </objectgroup>
 </tile>
 <tile id="89">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="64" height="64"/>
  </objectgroup>
 </tile>
 <tile id="90">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="64" height="64"/>
  </objectgroup>
 </tile>
 <tile id="91">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="64" height="64"/>
  </objectgroup>
 </tile>
 <tile id="92">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="64" height="64"/>
  </objectgroup>
 </tile>
 <tile id="93">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="64" height="64"/>
  </objectgroup>
 </tile>
 <tile id="94">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="64" height="64"/>
  </objectgroup>
 </tile>
 <tile id="95">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="64" height="64"/>
  </objectgroup>
 </tile>
 <tile id="96">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="64" height="64"/>
  </objectgroup>
 </tile>
 <tile id="97">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="64" height="64"/>
  </objectgroup>
 </tile>
 <tile id="98">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="64" height="64"/>
  </objectgroup>
 </tile>
 <tile id="99">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="64" height="64"/>
  </objectgroup>
 </tile>
 <tile id="100">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="64" height="64"/>
  </objectgroup>
 </tile>
 <tile id="101">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="64" height="64"/>
  </objectgroup>
 </tile>
 <tile id="102">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="64" height="64"/>
  </objectgroup>
 </tile>
 <tile id="103">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="64" height="64"/>
  </objectgroup>
 </tile>
 <tile id="104">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="64" height="64"/>
  </objectgroup>
 </tile>
 <tile id="105">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="64" height="64"/>
  </objectgroup>
 </tile>
 <tile id="106">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="64" height="64"/>
  </objectgroup>
 </tile>
 <tile id="107">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="64" height="64"/>
  </objectgroup>
 </tile>
 <tile id="108">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="64" height="64"/>
  </objectgroup>
 </tile>
 <tile id="109">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="64" height="64"/>
  </objectgroup>
 </tile>
 <tile id="110">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="64" height="64"/>
  </objectgroup>
 </tile>
 <tile id="111">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="64" height="64"/>
  </objectgroup>
 </tile>
 <tile id="112">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="64" height="64"/>
  </objectgroup>
 </tile>
 <tile id="113">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="64" height="64"/>
  </objectgroup>
 </tile>
 <tile id="114">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="64" height="64"/>
  </objectgroup>
 </tile>
 <tile id="115">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="64" height="64"/>
  </objectgroup>
 </tile>
 <tile id="116">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="64" height="64"/>
  </objectgroup>
 </tile>
 <tile id="117" probability="0.1">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="64" height="64"/>
  </objectgroup>
 </tile>
 <tile id="118" probability="0.1">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="64" height="64"/>
  </objectgroup>
 </tile>
 <tile id="119" probability="0.1">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="64" height="64"/>
  </objectgroup>
 </tile>
 <tile id="120">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="64" height="64"/>
  </objectgroup>
 </tile>
 <tile id="121">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="64" height="64"/>
  </objectgroup>
 </tile>
 <tile id="122">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="64" height="64"/>
  </objectgroup>
 </tile>
 <tile id="123">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="64" height="64"/>
  </objectgroup>
 </tile>
 <tile id="124">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="64" height="64"/>
  </objectgroup>
 </tile>
 <tile id="125">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="64" height="64"/>
  </objectgroup>
 </tile>
 <tile id="126">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="64" height="64"/>
  </objectgroup>
 </tile>
 <tile id="127">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="0,0 0,40 18.84,64 64,64 64,0"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="128">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="64" height="64"/>
  </objectgroup>
 </tile>
 <tile id="129">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="64" height="64"/>
  </objectgroup>
 </tile>
 <tile id="130">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="0,0 0,64 45.16,64 64,40 64,0"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="131">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="0,0 0,32 16,46 32,56 48,62 64,64 64,0"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="132">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="0,0 0,64 16,62 32,56 48,46 64,32 64,0"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="133" type="one_way">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="64" height="16"/>
  </objectgroup>
 </tile>
 <tile id="134" type="one_way">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="64" height="16"/>
  </objectgroup>
 </tile>
 <tile id="135" type="one_way">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="64" height="16"/>
  </objectgroup>
 </tile>
 <tile id="136" type="one_way">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="64" height="16"/>
  </objectgroup>
 </tile>
 <tile id="137" type="decor"/>
 <tile id="138" type="ladder">
  <objectgroup draworder="index" id="2">
   <object id="1" x="12" y="0" width="40" height="64"/>
  </objectgroup>
 </tile>
 <tile id="139" type="ladder">
  <objectgroup draworder="index" id="2">
   <object id="1" x="12" y="0" width="40" height="64"/>
  </objectgroup>
 </tile>
 <tile id="140">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="64" height="64"/>
  </objectgroup>
 </tile>
 <tile id="141">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="64" height="64"/>
  </objectgroup>
 </tile>
 <tile id="142">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="64" height="64"/>
  </objectgroup>
 </tile>
 <tile id="143">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="64" height="64"/>
  </objectgroup>
 </tile>
 <tile id="144">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="64" height="64"/>
  </objectgroup>
 </tile>
 <tile id="145">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="64" height="64"/>
  </objectgroup>
 </tile>
 <tile id="146">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="64" height="64"/>
  </objectgroup>
 </tile>
 <tile id="147">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="32,14.5 48,29.62 64,42 64,0 18.84,0"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="148">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="16,51.62 32,58.5 48,62.62 64,64 64,0 0,0 0,42"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="149">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="16,62.62 32,58.5 48,51.62 64,42 64,0 0,0 0,64"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="150">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="16,29.62 32,14.5 45.16,0 0,0 0,42"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="151" type="one_way">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="0,64 64,0 64,16 0,80"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="152" type="one_way">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="0,0 64,64 64,80 0,16"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="153" type="one_way">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="0,64 64,32 64,48 0,80"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="154" type="one_way">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="0,32 64,0 64,16 0,48"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="155" type="one_way">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="0,0 64,32 64,48 0,16"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="156" type="one_way">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="0,32 64,64 64,80 0,48"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="157" type="hazard">
  <objectgroup draworder="index" id="2">
   <object id="1" x="8" y="42" width="48" height="22"/>
  </objectgroup>
 </tile>
 <tile id="158" type="hazard">
  <objectgroup draworder="index" id="2">
   <object id="1" x="8" y="0" width="48" height="22"/>
  </objectgroup>
 </tile>
 <tile id="159">
  <properties>
   <property name="bounce" type="float" value="1.4"/>
  </properties>
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="24" width="64" height="40"/>
  </objectgroup>
 </tile>
 <tile id="160">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="64" height="64"/>
  </objectgroup>
 </tile>
 <tile id="161">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="64" height="64"/>
  </objectgroup>
 </tile>
 <tile id="162">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="64" height="64"/>
  </objectgroup>
 </tile>
 <tile id="163">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="64" height="64"/>
  </objectgroup>
 </tile>
 <tile id="164" probability="3">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="64" height="64"/>
  </objectgroup>
 </tile>
 <tile id="165">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="64" height="64"/>
  </objectgroup>
 </tile>
 <tile id="166">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="64" height="64"/>
  </objectgroup>
 </tile>
 <tile id="167">
  <properties>
   <property name="bounce" type="float" value="1.4"/>
  </properties>
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="24" width="64" height="40"/>
  </objectgroup>
 </tile>
 <tile id="168">
  <properties>
   <property name="bounce" type="float" value="1.4"/>
  </properties>
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="24" width="64" height="40"/>
  </objectgroup>
 </tile>
 <tile id="169">
  <properties>
   <property name="friction" type="float" value="0.1"/>
  </properties>
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="64" height="64"/>
  </objectgroup>
 </tile>
 <tile id="170">
  <properties>
   <property name="friction" type="float" value="0.1"/>
  </properties>
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="64" height="64"/>
  </objectgroup>
 </tile>
 <tile id="171" type="decor"/>
 <tile id="172" type="decor"/>
 <tile id="173" type="decor"/>
 <tile id="174" type="decor"/>
 <tile id="175" type="decor"/>
 <tile id="176" type="decor"/>
 <tile id="177" type="hazard">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="64" height="64"/>
  </objectgroup>
 </tile>
 <tile id="178" type="decor"/>
 <tile id="179" type="decor"/>
 <tile id="180">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="64" height="64"/>
  </objectgroup>
 </tile>
 <tile id="181">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="64" height="64"/>
  </objectgroup>
 </tile>
 <tile id="182">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="64" height="64"/>
  </objectgroup>
 </tile>
 <tile id="183">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="64" height="64"/>
  </objectgroup>
 </tile>
 <tile id="184">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="64" height="64"/>
  </objectgroup>
 </tile>
 <tile id="185">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="64" height="64"/>
  </objectgroup>
 </tile>
 <tile id="186">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="64" height="64"/>
  </objectgroup>
 </tile>
 <tile id="187" type="hazard">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="28" width="64" height="36"/>
  </objectgroup>
  <animation>
   <frame tileid="187" duration="130"/>
   <frame tileid="188" duration="130"/>
   <frame tileid="189" duration="130"/>
   <frame tileid="190" duration="130"/>
   <frame tileid="191" duration="130"/>
   <frame tileid="192" duration="130"/>
   <frame tileid="193" duration="130"/>
   <frame tileid="194" duration="130"/>
  </animation>
 </tile>
 <tile id="188" type="hazard">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="28" width="64" height="36"/>
  </objectgroup>
 </tile>
 <tile id="189" type="hazard">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="28" width="64" height="36"/>
  </objectgroup>
 </tile>
 <tile id="190" type="hazard">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="28" width="64" height="36"/>
  </objectgroup>
 </tile>
 <tile id="191" type="hazard">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="28" width="64" height="36"/>
  </objectgroup>
 </tile>
 <tile id="192" type="hazard">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="28" width="64" height="36"/>
  </objectgroup>
 </tile>
 <tile id="193" type="hazard">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="28" width="64" height="36"/>
  </objectgroup>
 </tile>
 <tile id="194" type="hazard">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="28" width="64" height="36"/>
  </objectgroup>
 </tile>
 <tile id="195" type="decor"/>
 <tile id="196" type="decor"/>
 <tile id="197" type="decor"/>
 <tile id="198" type="decor"/>
 <tile id="199" type="decor"/>
 <tile id="201">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="64" height="64"/>
  </objectgroup>
 </tile>
 <tile id="202">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="64" height="64"/>
  </objectgroup>
 </tile>
 <tile id="203">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="64" height="64"/>
  </objectgroup>
 </tile>
 <tile id="204">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="64" height="64"/>
  </objectgroup>
 </tile>
 <tile id="205">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="64" height="64"/>
  </objectgroup>
 </tile>
 <tile id="206">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="64" height="64"/>
  </objectgroup>
 </tile>
 <tile id="207" type="decor">
  <animation>
   <frame tileid="207" duration="80"/>
   <frame tileid="208" duration="80"/>
   <frame tileid="209" duration="80"/>
   <frame tileid="210" duration="80"/>
  </animation>
 </tile>
 <tile id="208" type="decor"/>
 <tile id="209" type="decor"/>
 <tile id="210" type="decor"/>
 <tile id="211" type="decor"/>
 <tile id="212" type="decor"/>
 <tile id="220" type="decor"/>
 <tile id="221" type="decor"/>
 <tile id="222" type="decor"/>
 <tile id="223" type="decor"/>
 <tile id="224" type="decor"/>
 <tile id="225" type="decor"/>
 <tile id="226" type="decor"/>
 <tile id="227" type="decor"/>
 <tile id="228" type="decor"/>
 <tile id="229" type="decor"/>
 <tile id="230" type="decor"/>
 <tile id="231" type="decor"/>
 <tile id="232" type="decor"/>
 <tile id="233" type="decor"/>
 <tile id="234" type="decor"/>
 <tile id="235" type="decor"/>
 <tile id="236" type="decor"/>
 <tile id="237" type="decor"/>
 <tile id="238" type="decor"/>
 <tile id="239" type="decor"/>
 <wangsets>
  <wangset name="Ground" type="mixed" tile="83">
   <wangcolor name="Ground" color="#f59e38" tile="83" probability="1"/>
   <wangtile tileid="81" wangid="0,0,1,0,0,0,0,0"/>
   <wangtile tileid="82" wangid="0,0,1,1,1,0,1,0"/>
   <wangtile tileid="83" wangid="0,0,1,1,1,1,1,0"/>
   <wangtile tileid="84" wangid="0,0,1,0,1,1,1,0"/>
   <wangtile tileid="85" wangid="0,0,0,0,1,0,1,0"/>
   <wangtile tileid="87" wangid="0,0,1,1,1,1,1,0"/>
   <wangtile tileid="88" wangid="0,0,1,1,1,1,1,0"/>
   <wangtile tileid="89" wangid="0,0,1,1,1,1,1,0"/>
   <wangtile tileid="90" wangid="0,0,1,1,1,1,1,0"/>
   <wangtile tileid="91" wangid="0,0,1,1,1,1,1,0"/>
   <wangtile tileid="92" wangid="1,1,1,1,1,0,0,0"/>
   <wangtile tileid="93" wangid="1,1,1,1,1,0,0,0"/>
   <wangtile tileid="94" wangid="1,0,0,0,1,1,1,1"/>
   <wangtile tileid="95" wangid="1,0,0,0,1,1,1,1"/>
   <wangtile tileid="96" wangid="1,1,1,0,0,0,1,1"/>
   <wangtile tileid="97" wangid="1,1,1,0,0,0,1,1"/>
   <wangtile tileid="98" wangid="0,0,1,0,0,0,1,0"/>
   <wangtile tileid="99" wangid="0,0,1,0,0,0,1,0"/>
   <wangtile tileid="100" wangid="0,0,0,0,1,0,0,0"/>
   <wangtile tileid="101" wangid="0,0,1,0,1,0,0,0"/>
   <wangtile tileid="102" wangid="1,1,1,0,1,0,1,0"/>
   <wangtile tileid="103" wangid="1,1,1,1,1,0,1,1"/>
   <wangtile tileid="104" wangid="1,0,0,0,1,1,1,1"/>
   <wangtile tileid="105" wangid="1,0,1,0,1,0,0,0"/>
   <wangtile tileid="106" wangid="0,0,0,0,0,0,1,0"/>
   <wangtile tileid="107" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="108" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="109" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="110" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="111" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="112" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="113" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="114" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="115" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="116" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="117" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="118" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="119" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="120" wangid="1,0,1,1,1,0,0,0"/>
   <wangtile tileid="121" wangid="1,0,1,0,1,1,1,0"/>
   <wangtile tileid="122" wangid="1,0,1,0,1,0,1,0"/>
   <wangtile tileid="123" wangid="1,1,1,0,0,0,1,0"/>
   <wangtile tileid="124" wangid="1,0,1,1,1,0,1,1"/>
   <wangtile tileid="125" wangid="1,0,1,1,1,1,1,0"/>
   <wangtile tileid="126" wangid="0,0,0,0,1,1,1,0"/>
   <wangtile tileid="140" wangid="1,1,1,1,1,0,0,0"/>
   <wangtile tileid="141" wangid="1,0,1,1,1,1,1,1"/>
   <wangtile tileid="142" wangid="1,0,0,0,1,1,1,0"/>
   <wangtile tileid="143" wangid="0,0,1,1,1,0,0,0"/>
   <wangtile tileid="144" wangid="1,1,1,1,1,1,1,0"/>
   <wangtile tileid="145" wangid="1,1,1,0,1,1,1,1"/>
   <wangtile tileid="146" wangid="1,0,0,0,1,0,1,1"/>
   <wangtile tileid="160" wangid="1,1,1,0,1,0,0,0"/>
   <wangtile tileid="161" wangid="1,1,1,0,0,0,1,1"/>
   <wangtile tileid="162" wangid="1,0,1,0,1,0,1,1"/>
   <wangtile tileid="163" wangid="1,1,1,1,1,0,1,0"/>
   <wangtile tileid="164" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="165" wangid="1,0,1,0,1,1,1,1"/>
   <wangtile tileid="166" wangid="1,0,0,0,1,0,1,0"/>
   <wangtile tileid="180" wangid="1,0,1,0,0,0,0,0"/>
   <wangtile tileid="181" wangid="0,0,1,0,1,0,1,0"/>
   <wangtile tileid="182" wangid="1,0,1,1,1,0,1,0"/>
   <wangtile tileid="183" wangid="1,1,1,0,1,1,1,0"/>
   <wangtile tileid="184" wangid="1,1,1,0,1,0,1,1"/>
   <wangtile tileid="185" wangid="1,0,0,0,0,0,1,1"/>
   <wangtile tileid="186" wangid="1,0,0,0,1,0,0,0"/>
   <wangtile tileid="201" wangid="1,0,0,0,0,0,0,0"/>
   <wangtile tileid="202" wangid="1,1,1,0,0,0,0,0"/>
   <wangtile tileid="203" wangid="1,0,1,0,0,0,1,1"/>
   <wangtile tileid="204" wangid="1,0,1,0,0,0,1,0"/>
   <wangtile tileid="205" wangid="0,0,1,0,0,0,1,0"/>
   <wangtile tileid="206" wangid="1,0,0,0,0,0,1,0"/>
  </wangset>
  <wangset name="Shade" type="corner" tile="221">
   <wangcolor name="Shade" color="#524270" tile="221" probability="1"/>
   <wangtile tileid="220" wangid="0,1,0,0,0,0,0,0"/>
   <wangtile tileid="221" wangid="0,0,0,1,0,0,0,0"/>
   <wangtile tileid="222" wangid="0,1,0,1,0,0,0,0"/>
   <wangtile tileid="223" wangid="0,0,0,0,0,1,0,0"/>
   <wangtile tileid="224" wangid="0,1,0,0,0,1,0,0"/>
   <wangtile tileid="225" wangid="0,0,0,1,0,1,0,0"/>
   <wangtile tileid="226" wangid="0,1,0,1,0,1,0,0"/>
   <wangtile tileid="227" wangid="0,0,0,0,0,0,0,1"/>
   <wangtile tileid="228" wangid="0,1,0,0,0,0,0,1"/>
   <wangtile tileid="229" wangid="0,0,0,1,0,0,0,1"/>
   <wangtile tileid="230" wangid="0,1,0,1,0,0,0,1"/>
   <wangtile tileid="231" wangid="0,0,0,0,0,1,0,1"/>
   <wangtile tileid="232" wangid="0,1,0,0,0,1,0,1"/>
   <wangtile tileid="233" wangid="0,0,0,1,0,1,0,1"/>
   <wangtile tileid="234" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="235" wangid="0,0,0,1,0,1,0,0"/>
   <wangtile tileid="236" wangid="0,0,0,1,0,1,0,0"/>
   <wangtile tileid="237" wangid="0,1,0,0,0,0,0,1"/>
   <wangtile tileid="238" wangid="0,1,0,1,0,0,0,0"/>
   <wangtile tileid="239" wangid="0,0,0,0,0,1,0,1"/>
  </wangset>
  <wangset name="Platforms" type="edge" tile="136">
   <wangcolor name="One-way" color="#e0a868" tile="136" probability="1"/>
   <wangtile tileid="133" wangid="0,0,1,0,0,0,0,0"/>
   <wangtile tileid="134" wangid="0,0,1,0,0,0,1,0"/>
   <wangtile tileid="135" wangid="0,0,0,0,0,0,1,0"/>
  </wangset>
 </wangsets>
</tileset>
