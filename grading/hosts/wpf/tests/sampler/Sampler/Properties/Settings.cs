using System.Configuration;

namespace Sampler
{
    class Settings : ApplicationSettingsBase
    {
        [UserScopedSetting, DefaultSettingValue("0")]
        public int Saves
        {
            get { return (int)this["Saves"]; }
            set { this["Saves"] = value; }
        }
    }
}
