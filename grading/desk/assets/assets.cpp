#include "grading/desk/assets/assets.hpp"

#include "embedded/desk_html.hpp"
#include "embedded/desk_script.hpp"
#include "embedded/desk_style.hpp"

namespace grading::desk {

const std::string_view page_html = embedded::desk_html;
const std::string_view page_script = embedded::desk_script;
const std::string_view page_style = embedded::desk_style;

}  // namespace grading::desk
