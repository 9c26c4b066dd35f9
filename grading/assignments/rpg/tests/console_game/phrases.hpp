// All that the game says, in English, Chinese and Esperanto. words.toml has none of the last.
#pragma once

#include <sstream>
#include <string>

enum class Language { english, chinese, esperanto };

// In the order of the table.
enum class Say {
  title,
  main_menu,
  new_game,
  load,
  save,
  exit,
  duel,
  rest,
  status,
  quest,
  what_next,
  which_class,
  knight,
  witch,
  archer,
  your_name,
  is_it_so,
  your_move,
  attack,
  defend,
  flee,
  charge,
  hex,
  volley,
  hews,
  hurls,
  shoots,
  amount,
  damage,
  health,
  level,
  xp,
  strength,
  stamina,
  mana,
  focus,
  tired,
  away,
  not_away,
  firm,
  bandit,
  ogre,
  beats,
  fallen,
  risen,
  file,
  saved,
  no_file,
  welcome,
  pause,
  invalid,
  train,
};

inline std::string phrase(Say which, Language language) {
  std::istringstream table(R"(=== THE OLD ARENA ===~=== 古老竞技场 ===~=== LA MALNOVA ARENO ===
Main menu~主菜单~Ĉefa menuo
New game~新游戏~Freŝa ludo
Load game~读取存档~Legi ludon
Save~保存~Konservi la ludon
Exit~退出~Eliri el la ludo
Find a duel~开始决斗~Trovi lukton
Rest~休息~Dormi iom longe
Status~查看状态~Rigardi sin
Start a quest~开始任务~Komenci serĉon
What next?~接下来做什么？~Kio nun?
Choose your class~请选择职业~Kiu vi estas?
Knight~骑士~Kavaliro
Witch~法师~Sorĉistino
Archer~弓箭手~Pafisto
Enter your name: ~请输入名字：~Kiel oni vokas vin? 
, is that right? [press y / n]~，对吗？(y/n)~, ĉu ĝuste? (y/n)
Your move~请选择行动~Via vico
Attack~攻击~Bati
Defend~防御~Ŝirmi sin bone
Flee~逃跑~Forkuri tre rapide
Charge~冲锋~Sturmi
Hex~诅咒~Malbeni
Volley~连珠箭~Salvi
 hews at ~挥剑砍向~ hakas al 
 hurls sparks at ~把火花掷向~ ĵetas fajrerojn al 
 lets fly at ~放箭射向~ pafas sagon al 
 for ~，造成~ kaj faras 
 damage.~点伤害。~ vundojn.
HP: ~生命：~Sano: 
Level: ~等级：~Rango: 
XP: ~经验：~Sperto: 
Strength: ~力量：~Forto: 
Stamina~耐力~Spiro
Mana~法力~Sorĉo
Focus~能量~Atento
Not enough ~不足：~Mankas al vi 
 ran away.~逃走了。~ malaperis en la arbaron.
 could not get away.~逃跑失败。~ ne sukcesis foriri.
 stands firm.~摆好了架势。~ staras tre firme.
Bandit~山贼~Rabisto
Ogre~食人魔~Giganto
 has defeated ~击败了~ faligis la 
 was defeated.~被击败了。~ falis sur la teron.
 has leveled up!~升级了！~ fariĝis pli granda!
File name: ~请输入文件名：~Kiu dosiero? 
Saved.~已保存。~Farite.
File not found.~文件不存在。~Tia dosiero mankas.
Welcome back, ~欢迎回来，~Bonvenon denove, 
Press Enter to continue...~按回车键继续…~Premu la grandan klavon...
Invalid choice.~输入无效。~Tio ne eblas.
Train your strength? (y/n)~要锻炼吗？(y/n)~Ĉu ekzerci? (y/n))");
  std::string row, text;
  for (int count = static_cast<int>(which); count >= 0; --count) std::getline(table, row);
  std::istringstream cells(row);
  for (int count = static_cast<int>(language); count >= 0; --count) std::getline(cells, text, '~');
  return text;
}
