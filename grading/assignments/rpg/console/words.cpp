#include "grading/assignments/rpg/console/words.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "sim/core/encoding.hpp"
#include "sim/core/error.hpp"
#include "sim/core/text.hpp"

namespace grading::rpg {
namespace {

struct Entry {
  std::string_view meaning;
  std::string_view phrases;
};

// The first meaning that fits a choice is taken, so "load a save" loads and "use item" is no
// attack.
const std::vector<Entry> choices{
    {"other",
     "help|instruction*|how "
     "to|rules|about|credits|demo|tutorial|delete|shop|store|merchant|scoreboard|leaderboard|high "
     "score*|帮助|幫助|说明|說明|关于|關於|删除|刪除|商店"},
    {"load",
     "load|old "
     "game|resume|saved|existing|import|读取|讀取|读档|讀檔|载入|載入|加载|加載|继续游戏|繼續遊戲"},
    {"save", "save|保存|存档|存檔|储存|儲存"},
    {"flee", "flee|run|escape|retreat|surrender|forfeit|give up|逃|撤退|投降"},
    {"back", "back|cancel|return|main menu|返回|取消"},
    {"exit", "exit|quit|leave|end game|退出|离开|離開|结束|結束"},
    {"status",
     "status|stats|statistics|info|information|sheet|profile|view character|show character|display "
     "character|状态|狀態|属性|屬性|信息|資訊"},
    {"duel",
     "duel|battle|fight|combat|arena|opponent|enemy|adventure|explore|战斗|戰鬥|决斗|決鬥|对战|"
     "對戰|挑战|挑戰|冒险|冒險"},
    {"new",
     "new|create|choose character|select character|change character|choose a character|select a "
     "character|新|创建|創建|建立|选择角色|選擇角色"},
    {"start", "start|play|begin|开始|開始"},
    {"item",
     "potion*|item*|heal|healing|inventory|bag|drink|bandage|elixir|eat|药|藥|道具|物品|治疗|治療|"
     "背包|回血"},
    {"rest", "rest|sleep|meditate|recover|inn|休息|冥想|恢复|恢復"},
    {"attack",
     "attack*|strike|slash|hit|swing|stab|shoot|punch|bash|smash|fireball|攻击|攻擊|斩|斬|砍|射击|"
     "射擊"},
    {"defend",
     "defend|defense|defence|defensive|block|guard|parry|dodge|evade|brace|counter|protect|ward|"
     "fortify|stance|shield|barrier|防御|防禦|防守|格挡|格擋|闪避|閃避"},
    {"skill", "cast|spell*|magic|skill*|special|abilit*|技能|魔法|法术|法術|施法"},
    {"continue", "continue|next|proceed|继续|繼續"},
    {"yes", "yes|y|是"},
    {"no", "no|n|否"},
    {"type",
     "warrior|wizard|mage|rogue|archer|knight|paladin|cleric|priest|thief|assassin|ranger|"
     "barbarian|berserker|fighter|sorcerer|sorceress|witch|warlock|druid|monk|hunter|healer|"
     "necromancer|bard|ninja|samurai|swordsman|tank|战士|戰士|法师|法師|盗贼|盜賊|弓箭手|骑士|騎士|"
     "刺客|牧师|牧師|猎人|獵人|剑士|劍士|巫师|巫師"},
};

// A hint may add to these too.
const std::vector<Entry> terms{
    {"health", "health|hp|hit points|hitpoints|life|生命|血量|气血|氣血"},
    {"energy",
     "mana|mp|stamina|energy|sp|rage|focus|法力|魔力|魔法值|体力|體力|能量|耐力|怒气|怒氣"},
    {"level", "level|lvl|lv|等级|等級"},
    {"xp", "xp|exp|experience|经验|經驗"},
    {"name", "name|called|call you|名字|姓名|名称|名稱|取名|起名|命名|昵称|暱稱"},
    {"won", "you win|you won|you have won|you've won|victory|you are victorious|胜利|勝利"},
    {"lost", "game over|you lose!|you lose.|you lost!|you lost.|you lost the|你输了|你輸了"},
    {"fled", "fled|flee|flees|escaped|escapes|ran away|runs away|run away|got away|retreat*|逃"},
};

const std::vector<Entry> grammar{
    {"hero", "you|your|player|hero|你|玩家"},
    {"foe", "enemy|enemies|opponent|foe|monster|boss|computer|cpu|rival|敌|敵|对手|對手|怪物"},
    {"filler",
     "current|currently|remaining|left|total|now|is|are|has|have|at|to|of|the|a|an|s|with|down|"
     "points|pts|new|base|starting|and|character|status|stats|info|当前|當前|目前|剩余|剩餘|还剩|"
     "還剩|还有|還有|的|值|为|為|是|点|點|状态|狀態"},
    {"most", "max|maximum|最大|上限"},
    {"change",
     "by|for|from|cost*|lose|loses|lost|gain*|earn*|need*|next|require*|dealt|deal|deals|until|"
     "消耗|获得|獲得|损失|損失|造成|需要|增加|减少|減少"},
    {"blow",
     "attack*|hit|hits|strike*|struck|slash*|cast*|deal*|damage*|swing*|shoot*|stab*|takes|took|"
     "攻击|攻擊|造成|伤害|傷害"},
    {"suffers",
     "take|takes|took|lose|loses|lost|suffer*|receive*|is hit|was hit|are hit|受到|损失|損失"},
    {"damage", "damage|dmg|伤害|傷害"},
    {"counter", "round|turn|day|days|time|choice|slot|回合"},
    {"heading", "battle|duel|combat|fight|round|turn|vs|战斗|戰鬥|回合"},
    {"fallen",
     "defeated|slain|killed|vanquished|died|dies|dead|fallen|falls|fainted|perished|knocked "
     "out|被击败|被擊敗|被打败|被打敗|死亡|倒下|阵亡|陣亡"},
    {"passive", "been|was|is|are|were|re|got"},
    {"beats",
     "defeats|winner|wins|won|victorious|击败了|擊敗了|打败了|打敗了|战胜|戰勝|获胜|獲勝|赢了|"
     "贏了"},
    {"unreal", "if|will|until|almost|nearly|won't|need*|next|如果|距离|距離|还需|還需"},
    {"level up",
     "level up|levelled up|leveled up|levels up|level-up|reached level|reaches level|now "
     "level|升级|升級|升到"},
    {"invalid",
     "invalid|not a valid|not valid|not an option|unrecognized|unknown command|not "
     "implemented|无效|無效|输入错误|輸入錯誤"},
    {"lacking", "enough|insufficient|out of|too tired|exhausted|no more|不足|不够|不夠|没有|沒有"},
    {"failed",
     "fail*|cannot|can't|couldn't|could not|unable|blocks your|error|not found|no such|no "
     "save*|not exist|empty|失败|失敗|无法|無法|不存在"},
    {"pause",
     "press enter|hit enter|any key|press return|enter to continue|press [enter|press "
     "<enter|任意键|任意鍵|回车|回車|按enter|按 enter"},
    {"verb", "press|enter|type|input|hit|按|输入|輸入"},
    {"choosing", "number|choice|choose|select*|option*|pick|选择|選擇|编号|編號"},
    {"file", "file|filename|path|slot|文件|档案|檔案|存档|存檔"},
    {"class",
     "class|classes|type|types|character|profession|hero|fighter|职业|職業|角色|类型|類型"},
    {"not a class", "race|gender|weapon|difficulty|mode|种族|種族|性别|性別|武器|难度|難度"},
    {"upgrade", "allocate|upgrade|increase|improve|distribute|reward|分配|提升|奖励|獎勵"},
    {"again", "again|another|再"},
};

std::string_view ascii_for(char32_t code) {
  if (code == U'、' || code == U'。') return ".";
  if (code == U'【' || code == U'「') return "[";
  if (code == U'】' || code == U'」') return "]";
  if (code == U'‘' || code == U'’' || code == U'“' || code == U'”') return "'";
  if (code == U'–' || code == U'—' || code == U'─' || code == U'═') return "-";
  if (code == U'│' || code == U'║' || code == U'┃') return "|";
  if (code == U'→') return "->";
  if (code == U'　' || code == 0xA0) return " ";
  const bool is_symbol = (code >= 0x2000 && code < 0x3040) || (code >= 0xFE00 && code <= 0xFFFF) ||
                         code >= 0x1F000 || (code > 0xA0 && code < 0xC0);
  return is_symbol ? "#" : "";
}

}  // namespace

std::string plain(std::string_view text) {
  constexpr char32_t full_width_offset = U'！' - U'!';
  std::string result;
  while (!text.empty()) {
    const auto [code, length, valid] = sim::first_character(text);
    if (code >= U'！' && code <= U'～') {
      result += static_cast<char>(code - full_width_offset);
    } else {
      result += ascii_for(code).empty() ? text.substr(0, length) : ascii_for(code);
    }
    text.remove_prefix(length);
  }
  return sim::lower_case(result);
}

bool is_latin(char byte) {
  return byte >= 'a' && byte <= 'z';
}

bool is_letter(char byte) {
  return is_latin(byte) || static_cast<unsigned char>(byte) >= 0x80;
}

bool is_digit(char byte) {
  return byte >= '0' && byte <= '9';
}

std::string_view bare(std::string_view text) {
  const auto is_mark = [](char byte) { return !is_letter(byte) && !is_digit(byte); };
  while (!text.empty() && is_mark(text.front())) text.remove_prefix(1);
  while (!text.empty() && is_mark(text.back())) text.remove_suffix(1);
  return text;
}

std::string_view up_to_last_word(std::string_view text) {
  const std::string_view words = bare(text);
  return text.substr(0, words.data() - text.data() + words.size());
}

int count_words(std::string_view text) {
  constexpr int bytes_in_a_chinese_word = 6;
  int words = 0;
  int wide_bytes = 0;
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (is_latin(text[at])) {
      words += at == 0 || !is_latin(text[at - 1]) ? 1 : 0;
    } else if (is_letter(text[at])) {
      ++wide_bytes;
    }
  }
  return words + (wide_bytes + bytes_in_a_chinese_word - 1) / bytes_in_a_chinese_word;
}

std::optional<Span> find_phrase(std::string_view text, std::string_view phrase) {
  const bool is_stem = phrase.ends_with('*');
  if (is_stem) phrase.remove_suffix(1);
  if (phrase.empty()) return std::nullopt;
  std::optional<Span> last;
  for (std::size_t at = 0; (at = text.find(phrase, at)) != std::string_view::npos; ++at) {
    if (at > 0 && is_latin(phrase.front()) && is_latin(text[at - 1])) continue;
    std::size_t end = at + phrase.size();
    while (is_stem && end < text.size() && is_latin(text[end])) ++end;
    if (end == text.size() || !is_latin(phrase.back()) || !is_latin(text[end])) last = {at, end};
  }
  return last;
}

Words::Words(const sim::Fields& hints) {
  std::vector<std::string_view> open_to_hints;
  for (const std::vector<Entry>* table : {&choices, &terms, &grammar}) {
    for (auto [meaning, phrases] : *table) {
      if (table != &grammar) open_to_hints.push_back(meaning);
      for (std::size_t at = 0; at < phrases.size();) {
        const std::size_t end = std::min(phrases.find('|', at), phrases.size());
        phrases_[meaning].emplace_back(phrases.substr(at, end - at));
        at = end + 1;
      }
    }
  }
  for (const auto& [name, value] : hints) {
    const std::size_t dot = name.find('.');
    const std::string table = name.substr(0, dot);
    const std::string rest = dot == std::string::npos ? "" : name.substr(dot + 1);
    if (table == "answers" && !bare(plain(rest)).empty()) {
      answers_.emplace_back(bare(plain(rest)), sim::to_text(value));
      continue;
    }
    if (table != "words" || rest.empty()) {
      throw sim::InputError(
          sim::unknown_name("hint", name, {"words.MEANING", "answers.QUESTION", "route"}));
    }
    const std::string meaning = rest.substr(0, rest.find('.'));
    const std::optional<int> index = sim::index_of(open_to_hints, meaning);
    if (!index) throw sim::InputError(sim::unknown_name("meaning", meaning, open_to_hints));
    const std::string phrase(sim::trimmed(plain(sim::to_text(value))));
    if (!std::holds_alternative<std::string>(value) || bare(phrase).empty()) {
      throw sim::InputError(fmt::format("{} must be words in quotes", sim::excerpt(name)));
    }
    phrases_[open_to_hints[*index]].push_back(phrase);
    if (*index < std::ssize(choices)) hinted_choices_.emplace_back(phrase, open_to_hints[*index]);
  }
}

std::optional<Span> Words::find(std::string_view text, std::string_view meaning) const {
  std::optional<Span> best;
  for (const std::string& phrase : phrases_.at(meaning)) {
    const std::optional<Span> found = find_phrase(text, phrase);
    if (found &&
        (!best || std::pair(found->end, best->start) > std::pair(best->end, found->start))) {
      best = found;
    }
  }
  return best;
}

std::string Words::without(std::string text, std::string_view meaning) const {
  while (const std::optional<Span> found = find(text, meaning)) {
    text.replace(found->start, found->end - found->start, " ");
  }
  return text;
}

std::string_view Words::meaning_of(std::string_view label) const {
  for (const auto& [phrase, meaning] : hinted_choices_) {
    if (find_phrase(label, phrase)) return meaning;
  }
  // "Quit without a save" does not save.
  label = label.substr(0, std::min(label.find(" without"), label.find("不保存")));
  for (const Entry& entry : choices) {
    if (!has(label, entry.meaning)) continue;
    const bool is_answer = entry.meaning == "yes" || entry.meaning == "no";
    if (!is_answer || count_words(label) == 1) return entry.meaning;
  }
  return {};
}

std::optional<std::string> Words::answer_to(std::string_view question) const {
  for (const auto& [asked, answer] : answers_) {
    if (find_phrase(question, asked)) return answer;
  }
  return std::nullopt;
}

}  // namespace grading::rpg
